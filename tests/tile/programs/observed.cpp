// Scenarios that the tests in control_test.cpp and timing_test.cpp watch from outside.
#include "links.hpp"

SCENARIO(counts_for_ever, 1) { asm("li s1, 0; 1: addi s1, s1, 1; j 1b"); }

SCENARIO(loads_from_null, 1) {
  pause(3000);
  asm("li s1, 77; lw s1, 8(zero)");
}

SCENARIO(traps_in_its_handler, 1) { asm("la t0, 1f; csrw mtvec, t0; ecall; 1: sw zero, 12(zero)"); }

SCENARIO(overflows_after_a_breakpoint, 1) {
  set_stack_limit(stack_pointer() - 64);
  asm("la t0, 1f; csrw mtvec, t0; c.ebreak; csrw mtvec, zero; addi sp, sp, -128; 1: j 1b");
}

SCENARIO(waits_for_everything, 1) {
  end_listen(end_of(0));
  spawn([](Word) { in_word(end_of(0)); });
  spawn([](Word) { out_word(end_of(0), 0); });
  spawn([](Word) { event_select(); });
  spawn([](Word) { semaphore_wait(alloc_semaphore()); });
  spawn([](Word) {
    const Timer timer = alloc_timer();
    timer_set(timer, cycle() + 0x7fff0000);
    timer_wait(timer);
  });
  thread_join(Thread{static_cast<Word>(this_thread()) + 1});
}

SCENARIO(clients_wait_for_a_busy_server, 3) {
  if (role == 0) return end_serve(end_of(0));
  pause(role * kSettleCycles);
  end_connect(end_of(role), end_of(0));
  in_word(end_of(role));
}

// Thread 0 computes, while the others start, block, wake and exit as fast as they can.
SCENARIO(computes_among_hostile_threads, 1) {
  static Semaphore baton;
  baton = alloc_semaphore();
  semaphore_signal(baton);
  for (Word index = 0; index < seed() % 8; ++index) {
    spawn(
        [](Word habit) {
          const Timer timer = habit < 3 ? alloc_timer() : Timer::kNone;
          for (Word state = seed() + habit;;) {
            if (habit < 3) {
              timer_set(timer, cycle() + random(state) % 64);
              timer_wait(timer);
            } else if (habit < 6) {
              semaphore_wait(baton);
              semaphore_signal(baton);
            } else {
              asm volatile("divu x0, %0, %0" : : "r"(state));
            }
          }
        },
        index);
  }
  pause(~0U);
}
