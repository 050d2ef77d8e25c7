// A stack machine: a jump table, a table of function pointers, and statics that point at statics.
#include "report.h"

enum Operation { kPush, kCopy, kSwap, kDrop, kApply, kLoad, kStore, kJumpIf, kStop };

static int stack[16];
static int* top = stack;
static int cells[4] = {40, 1, 0, 0};

static int sum(int a, int b) { return a + b; }
static int difference(int a, int b) { return a - b; }
static int product(int a, int b) { return a * b; }
static int residue(int a, int b) { return a % b; }
static int (*const kFunctions[])(int, int) = {sum, difference, product, residue};

// Multiplies cell 1 by cell 0, modulo 101, and counts cell 0 down. Not constant, so not folded.
unsigned char program[] = {kLoad,  1, kLoad,   0, kApply, 2, kPush, 101,    kApply, 3,
                           kStore, 1, kPush,   1, kLoad,  0, kSwap, kApply, 1,      kCopy,
                           kStore, 0, kJumpIf, 0, kPush,  7, kDrop, kStop};

static unsigned run(const unsigned char* code) {
  for (unsigned at = 0, steps = 1;; ++steps) {
    switch (code[at++]) {
      case kPush:
        *top++ = code[at++];
        break;
      case kCopy:
        top[0] = top[-1];
        ++top;
        break;
      case kSwap: {
        const int kept = top[-1];
        top[-1] = top[-2];
        top[-2] = kept;
        break;
      }
      case kDrop:
        --top;
        break;
      case kApply:
        --top;
        top[-1] = kFunctions[code[at++]](top[-1], top[0]);
        break;
      case kLoad:
        *top++ = cells[code[at++]];
        break;
      case kStore:
        cells[code[at++]] = *--top;
        break;
      case kJumpIf:
        at = *--top != 0 ? code[at] : at + 1;
        break;
      default:
        return steps;
    }
  }
}

void ledger(Report report) {
  report(run(program));
  report((unsigned)cells[1]);
  report((unsigned)(top - stack));
}
