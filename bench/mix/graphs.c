// Shortest paths in a random graph: Dijkstra's answers must match Floyd and Warshall's.
#include "mix.h"

enum { kNodes = 12, kSources = 3, kFar = 30000 };

typedef uint16_t Graph[kNodes][kNodes];

static void dijkstra(uint16_t* distance, Graph graph, int source) {
  for (int node = 0; node < kNodes; ++node) distance[node] = node == source ? 0 : kFar;
  for (uint32_t open = (1 << kNodes) - 1; open != 0;) {
    int nearest = -1;
    for (int node = 0; node < kNodes; ++node) {
      if ((open >> node & 1) != 0 && (nearest < 0 || distance[node] < distance[nearest])) {
        nearest = node;
      }
    }
    open ^= 1U << nearest;
    for (int node = 0; node < kNodes; ++node) {
      const int through = distance[nearest] + graph[nearest][node];
      if (through < distance[node]) distance[node] = (uint16_t)through;
    }
  }
}

static void floyd_warshall(Graph graph) {
  for (int via = 0; via < kNodes; ++via) {
    for (int from = 0; from < kNodes; ++from) {
      for (int to = 0; to < kNodes; ++to) {
        const int through = graph[from][via] + graph[via][to];
        if (through < graph[from][to]) graph[from][to] = (uint16_t)through;
      }
    }
  }
}

bool mix_round(uint32_t seed) {
  Graph graph;
  for (int from = 0; from < kNodes; ++from) {
    for (int to = 0; to < kNodes; ++to) {
      const uint32_t length = mix_random(&seed) % 256;
      graph[from][to] = (uint16_t)(from == to ? 0 : length < 100 ? length + 1 : kFar);
    }
  }
  uint16_t distances[kSources][kNodes];
  for (int source = 0; source < kSources; ++source) dijkstra(distances[source], graph, source);
  floyd_warshall(graph);
  for (int source = 0; source < kSources; ++source) {
    for (int node = 0; node < kNodes; ++node) {
      if (distances[source][node] != graph[source][node]) return false;
    }
  }
  return true;
}
