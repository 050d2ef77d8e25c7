// The smallest program: weft run examples/hello.c
#include <stdio.h>

int main(void) {
  printf("Hello from a Weft tile!\n");
  return 0;
}
