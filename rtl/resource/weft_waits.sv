// Remembers what each blocked thread waits for, and says when it may try again.
//
// A wait is recorded in the cycle that tests the resource. A change in that same cycle is matched
// against the new wait, so no wake-up is lost.
module weft_waits
  import weft_core_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  slot_t      slot_i,
  input  wait_e      waits_for_i,
  input  index_t     index_i,
  // Channel ends announce their changes, for one cycle.
  input  logic       arrival_i,
  input  index_t     arrival_index_i,
  input  logic       input_change_i,
  input  logic       output_change_i,
  input  index_t     change_index_i,
  // Timers and threads show their state.
  input  logic [15:0] counting_i,
  input  logic [7:0] running_i,
  input  logic [7:0] nudged_i,  // One of the thread's event sources has become ready.
  output logic [7:0] waiting_o,
  output logic [7:0] wake_o,
  output logic       control_end_changed_o
);
  wait_e kind_q[8];
  index_t index_q[8];
  logic [7:0] woken_q, listening_q, finished;

  function automatic logic announced(wait_e kind, index_t index);
    if (kind == WaitOutput) return output_change_i && change_index_i == index;
    return kind == WaitInput &&
        ((arrival_i && arrival_index_i == index) || (input_change_i && change_index_i == index));
  endfunction

  logic [7:0] polls_q;  // The thread waits for a timer or a thread.
  always_comb begin
    finished = '0;
    if (polls_q != '0) begin
      for (int thread = 0; thread < 8; thread++) begin
        finished[thread] = polls_q[thread] && (kind_q[thread] == WaitTimer ?
            !counting_i[index_q[thread][3:0]] : !running_i[index_q[thread][2:0]]);
      end
    end
  end

  assign wake_o = woken_q | finished | (nudged_i & listening_q);
  assign control_end_changed_o = announced(WaitInput, '0) || announced(WaitOutput, '0);

  logic [7:0] woken_d;
  logic records;
  logic [2:0] thread;
  assign records = slot_i.valid && !is_monitor(slot_i.thread);
  assign thread = slot_i.thread[2:0];

  always_comb begin
    woken_d = woken_q;
    if (arrival_i || output_change_i) begin
      for (int other = 0; other < 8; other++) begin
        woken_d[other] |= announced(kind_q[other], index_q[other]);
      end
    end
    if (records) woken_d[thread] = announced(waits_for_i, index_i);
  end

  always_ff @(posedge clk_i) begin
    woken_q <= woken_d;
    if (records) begin
      kind_q[thread] <= waits_for_i;
      index_q[thread] <= index_i;
      waiting_o[thread] <= waits_for_i != WaitNone;
      polls_q[thread] <= waits_for_i inside {WaitTimer, WaitJoin};
      listening_q[thread] <= slot_i.interruptible || waits_for_i == WaitEvent;
    end
    if (!rst_ni) begin
      waiting_o <= '0;
      polls_q <= '0;
    end
  end
endmodule
