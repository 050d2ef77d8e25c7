// Writes random arithmetic expressions as text, then parses them by recursive descent.
#include "mix.h"

enum { kExpressions = 6, kDepth = 4 };

static char* write_number(char* text, uint32_t value) {
  if (value >= 10) text = write_number(text, value / 10);
  *text = (char)('0' + value % 10);
  return text + 1;
}

// Returns the value of what it writes.
static uint32_t write_expression(char** text, int depth, uint32_t* seed) {
  const uint32_t choice = mix_random(seed);
  if (depth == 0) {
    *text = write_number(*text, choice % 1000);
    return choice % 1000;
  }
  const char symbol = "+-*+"[choice % 4];
  *(*text)++ = '(';
  const uint32_t left = write_expression(text, depth - 1, seed);
  if ((choice & 16) != 0) *(*text)++ = ' ';
  *(*text)++ = symbol;
  const uint32_t right =
      write_expression(text, depth - 1 - (depth > 1 && (choice & 32) != 0), seed);
  *(*text)++ = ')';
  return symbol == '+' ? left + right : symbol == '-' ? left - right : left * right;
}

static char peek(const char** text) {
  while (**text == ' ') ++*text;
  return **text;
}

static uint32_t parse_sum(const char** text);

static uint32_t parse_factor(const char** text) {
  uint32_t value = 0;
  if (peek(text) == '(') {
    ++*text;
    value = parse_sum(text);
    ++*text;
    return value;
  }
  while (**text >= '0' && **text <= '9') value = 10 * value + (uint32_t)(*(*text)++ - '0');
  return value;
}

static uint32_t parse_product(const char** text) {
  uint32_t value = parse_factor(text);
  while (peek(text) == '*') {
    ++*text;
    value *= parse_factor(text);
  }
  return value;
}

static uint32_t parse_sum(const char** text) {
  uint32_t value = parse_product(text);
  for (char symbol; (symbol = peek(text)) == '+' || symbol == '-';) {
    ++*text;
    const uint32_t term = parse_product(text);
    value = symbol == '+' ? value + term : value - term;
  }
  return value;
}

bool mix_round(uint32_t seed) {
  char text[8 << kDepth];
  for (int i = 0; i < kExpressions; ++i) {
    char* end = text;
    const uint32_t value = write_expression(&end, kDepth, &seed);
    *end = '\0';
    const char* cursor = text;
    if (parse_sum(&cursor) != value || cursor != end) return false;
  }
  return true;
}
