// A stack machine that counts the steps of Collatz sequences, checked against the same loop in C.
#include "mix.h"

enum { kPush, kCopy, kSwap, kAdd, kMultiply, kHalve, kAnd, kJump, kJumpIfZero, kHalt };
enum { kStepsPerRound = 75 };

// Keeps the count of steps under the number.
// clang-format off
static const int8_t kProgram[] = {
    /*  0 */ kCopy, kPush, -1, kAdd, kJumpIfZero, 28,
    /*  6 */ kSwap, kPush, 1, kAdd, kSwap,
    /* 11 */ kCopy, kPush, 1, kAnd, kJumpIfZero, 25,
    /* 17 */ kPush, 3, kMultiply, kPush, 1, kAdd, kJump, 0,
    /* 25 */ kHalve, kJump, 0,
    /* 28 */ kSwap, kHalt,
};
// clang-format on

static int32_t interpret(const int8_t* program, int32_t argument) {
  int32_t stack[8] = {0, argument};
  int32_t* top = &stack[1];
  for (const int8_t* next = program;;) {
    const int32_t value = *top;
    switch (*next++) {
      case kPush:
        *++top = (int32_t)*next++;
        break;
      case kCopy:
        *++top = value;
        break;
      case kSwap:
        *top = top[-1];
        top[-1] = value;
        break;
      case kAdd:
        *--top += value;
        break;
      case kMultiply:
        *--top *= value;
        break;
      case kHalve:
        *top = value / 2;
        break;
      case kAnd:
        *--top &= value;
        break;
      case kJump:
        next = program + *next;
        break;
      case kJumpIfZero:
        --top;
        next = value == 0 ? program + *next : next + 1;
        break;
      default:
        return value;
    }
  }
}

bool mix_round(uint32_t seed) {
  for (int32_t total = 0; total < kStepsPerRound;) {
    const int32_t start = 3 + (int32_t)(mix_random(&seed) % 24);
    int32_t steps = 0;
    for (int32_t n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++steps;
    if (interpret(kProgram, start) != steps) return false;
    total += steps;
  }
  return true;
}
