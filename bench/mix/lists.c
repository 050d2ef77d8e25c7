// Linked lists: merge sort and reversal.
#include <stddef.h>

#include "mix.h"

enum { kNodes = 56, kPasses = 3 };

typedef struct Node {
  struct Node* next;
  uint32_t key;
} Node;

static Node* merge(Node* a, Node* b) {
  Node* head = NULL;
  Node** tail = &head;
  while (a != NULL && b != NULL) {
    Node** least = a->key <= b->key ? &a : &b;
    *tail = *least;
    tail = &(*least)->next;
    *least = *tail;
  }
  *tail = a != NULL ? a : b;
  return head;
}

static Node* sort(Node* list) {
  if (list == NULL || list->next == NULL) return list;
  Node* middle = list;
  for (Node* fast = list->next; fast != NULL && fast->next != NULL; fast = fast->next->next) {
    middle = middle->next;
  }
  Node* second = middle->next;
  middle->next = NULL;
  return merge(sort(list), sort(second));
}

static Node* reverse(Node* list) {
  Node* reversed = NULL;
  while (list != NULL) {
    Node* next = list->next;
    list->next = reversed;
    reversed = list;
    list = next;
  }
  return reversed;
}

bool mix_round(uint32_t seed) {
  Node nodes[kNodes];
  for (int pass = 0; pass < kPasses; ++pass) {
    uint32_t sum = 0;
    for (int i = 0; i < kNodes; ++i) {
      nodes[i] = (Node){i + 1 < kNodes ? &nodes[i + 1] : NULL, mix_random(&seed)};
      sum += nodes[i].key;
    }
    int count = 0;
    for (const Node* node = reverse(sort(nodes)); node != NULL; node = node->next, ++count) {
      if (node->next != NULL && node->next->key > node->key) return false;
      sum -= node->key;
    }
    if (sum != 0 || count != kNodes) return false;
  }
  return true;
}
