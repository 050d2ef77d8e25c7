// Chooses the thread for each issue slot, and tracks which thread is in each stage.
//
// Runnable threads form a ring of at least Stages places: the pipeline, and then a queue. A waking
// thread takes an empty place. It lengthens the ring only when there is none, and then goes to the
// back. So a thread that stays runnable issues every max(n, Stages) cycles, or sooner.
module weft_scheduler
  import weft_core_pkg::*;
#(
  parameter int unsigned Stages = 4
) (
  input  logic                  clk_i,
  input  logic                  rst_ni,
  // A thread's bit holds until it has issued, and is ignored while it is in the ring.
  input  logic [AllThreads-1:0] wake_i,
  input  logic                  stay_i,         // The thread in the last stage is still runnable.
  output thread_t               next_thread_o,  // Follows both inputs within the cycle.
  output logic [Stages-1:0]     valid_o,
  output thread_t [Stages-1:0]  thread_o,
  output logic [AllThreads-1:0] ring_o
);
  localparam int unsigned Places = AllThreads - Stages;

  thread_t [Places-1:0] queue_q;
  logic [Places-1:0] queued_q;  // Set from bit 0 up, without gaps.
  thread_t last_waker_q, waker, finishing;
  logic [AllThreads-1:0] wakers;
  logic returns, admits, queue_returning, queue_waker;

  assign finishing = thread_o[Stages-1];
  assign returns = valid_o[Stages-1] && stay_i;
  assign wakers = wake_i & ~ring_o;
  weft_next_set #(.Width(AllThreads)) pick (
    .bits_i(wakers),
    .after_i(last_waker_q),
    .index_o(waker)
  );

  assign admits = wakers != '0 && (!returns || &valid_o);
  assign next_thread_o = queued_q[0] ? queue_q[0] : returns ? finishing : waker;
  assign queue_returning = returns && queued_q[0];
  assign queue_waker = admits && (returns || queued_q[0]);

  // The queue after its head has gone, and after the returning thread has joined it.
  logic [Places-1:0] kept, with_returning;
  thread_t [Places-1:0] shifted;
  assign kept = queued_q >> 1;
  assign shifted = queue_q >> $bits(thread_t);
  assign with_returning = queue_returning ? queued_q : kept;

  always_ff @(posedge clk_i) begin
    valid_o <= {valid_o[Stages-2:0], queued_q[0] || returns || admits};
    thread_o <= {thread_o[Stages-2:0], next_thread_o};
    for (int place = 0; place < Places; place++) begin
      queue_q[place] <= kept[place] ? shifted[place] : with_returning[place] ? finishing : waker;
    end
    queued_q <= queue_waker ? with_returning << 1 | Places'(1) : with_returning;
    if (valid_o[Stages-1] && !stay_i) ring_o[finishing] <= 1'b0;
    if (admits) begin
      ring_o[waker] <= 1'b1;
      last_waker_q <= waker;
    end
    if (!rst_ni) begin
      valid_o <= '0;
      queued_q <= '0;
      ring_o <= '0;
      last_waker_q <= '0;
    end
  end
endmodule
