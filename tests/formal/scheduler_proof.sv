// What the scheduler promises, for one thread that the prover picks, whatever the others do.
module scheduler_proof
  import weft_core_pkg::*;
#(
  parameter int unsigned Stages = 4
) (
  input logic                  clk_i,
  input thread_t               pick_i,
  input logic [AllThreads-1:0] wake_i,
  input logic                  stay_i
);
  localparam int unsigned WakeBound = 18;

  logic started_q = 1'b0;
  thread_t watched_q;
  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    if (!started_q) watched_q <= pick_i < thread_t'(AllThreads) ? pick_i : '0;
  end

  logic [Stages-1:0] valid, in_stage;
  thread_t [Stages-1:0] thread;
  thread_t unused_next;
  logic [AllThreads-1:0] ring, held;

  // Its own account of the watched thread, from the scheduler's ports alone.
  typedef enum logic [1:0] {Asleep, Waking, Runnable} state_e;
  state_e state_q;
  logic [4:0] age_q;  // Cycles since it last issued, or since it woke.
  logic [AllThreads-1:0] others_q;  // Who has issued since it did.
  logic issues, leaves;

  // A wake holds until the thread issues. Building that in leaves nothing to assume.
  assign held = AllThreads'(state_q == Waking) << watched_q;

  weft_scheduler #(.Stages(Stages)) scheduler (
    .clk_i,
    .rst_ni(started_q),
    .wake_i(wake_i | held),
    .stay_i,
    .next_thread_o(unused_next),
    .valid_o(valid),
    .thread_o(thread),
    .ring_o(ring)
  );

  for (genvar stage = 0; stage < Stages; stage++) begin : g_stage
    assign in_stage[stage] = valid[stage] && thread[stage] == watched_q;
  end
  assign issues = in_stage[0];
  assign leaves = in_stage[Stages-1] && !stay_i;

  always_ff @(posedge clk_i) begin
    age_q <= issues || state_q == Asleep ? 5'd1 : age_q + 5'd1;
    others_q <= issues ? '0 : others_q | AllThreads'(valid[0]) << thread[0];
    if (state_q == Asleep && wake_i[watched_q]) state_q <= Waking;
    if (issues) state_q <= Runnable;
    if (leaves || !started_q) state_q <= Asleep;
  end

  // Threads that merely wait for a first slot are not counted, which makes the promise stricter.
  int unsigned threads, share;
  assign threads = 1 + $countones(others_q);
  assign share = threads > Stages ? threads : Stages;

  always_ff @(posedge clk_i) begin
    if (started_q) begin
      one_slot_in_flight : assert ((in_stage & (in_stage - 1'b1)) == '0);
      no_slot_while_asleep : assert (!(issues && state_q == Asleep));
      keeps_its_share : assert (state_q != Runnable || 32'(age_q) <= share);
      wakes_in_time : assert (state_q != Waking || 32'(age_q) <= WakeBound);
    end
  end

  // The rest is lemmas about the inside, with which each cycle follows from the one before.
  localparam int unsigned Places = AllThreads - Stages;

  logic [AllThreads-1:0] taken;  // The ring's places: the stages, then the queue.
  thread_t [AllThreads-1:0] who;
  logic [15:0] members, behind, ahead;
  logic distinct;
  logic [4:0] place, until_full, until_picked;
  assign taken = {scheduler.queued_q, valid};
  assign who = {scheduler.queue_q, thread};

  always_comb begin
    {members, behind, ahead, place, until_full} = '0;
    distinct = 1'b1;
    for (int at = 0; at < AllThreads; at++) begin
      if (taken[at] && who[at] == watched_q) place = 5'(at);
    end
    for (int at = 0; at < AllThreads; at++) begin
      if (taken[at]) begin
        distinct &= !members[who[at]];
        members[who[at]] = 1'b1;
        if (at > 0 && 5'(at) < place) behind[who[at]] = 1'b1;
        if (at == 0 || (at >= Stages && 5'(at) <= place)) ahead[who[at]] = 1'b1;
      end
    end
    for (int at = Stages - 1; at >= 0; at--) begin
      if (!valid[at]) until_full = 5'(Stages - 1 - at);
    end
    until_picked = 5'(watched_q) - 5'(scheduler.last_waker_q);
    if (watched_q <= scheduler.last_waker_q) until_picked += 5'(AllThreads);
  end

  logic queued, in_flight;
  int unsigned still_to_wait;
  assign queued = place >= 5'(Stages);
  assign in_flight = place != '0 && !queued;
  assign still_to_wait = !ring[watched_q] ? 32'(until_full) + 32'(until_picked) + Places
                       : queued ? 32'(place) - Stages + 1 : 0;

  always_ff @(posedge clk_i) begin
    if (started_q) begin
      assert (watched_q < thread_t'(AllThreads) && scheduler.last_waker_q < thread_t'(AllThreads));
      assert (distinct && members == 16'(ring));
      assert ((scheduler.queued_q & (scheduler.queued_q + 1'b1)) == '0);
      assert (scheduler.queued_q == '0 || &valid);
      case (state_q)
        Asleep: assert (!ring[watched_q]);
        Waking: assert (!in_flight && 32'(age_q) + still_to_wait <= WakeBound);
        Runnable: begin
          assert (ring[watched_q]);
          if (in_flight) assert (age_q == place && 16'(others_q) == behind);
          if (queued) assert (32'(age_q) == threads && (16'(others_q) & ahead) == '0);
        end
        default: assert (1'b0);
      endcase
    end
  end
endmodule
