// Divides a bit a cycle, beside the pipeline, for one thread at a time. The instruction blocks when
// it starts the division, and completes when it runs again.
module weft_divider (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        slot_i,
  input  logic [2:0]  thread_i,
  input  logic        divide_i,
  input  logic        signed_i,
  input  logic        remainder_i,
  input  logic [31:0] dividend_i,
  input  logic [31:0] divisor_i,
  output logic        done_o,  // The result is this thread's.
  output logic [31:0] result_o,
  output logic [7:0]  wake_o,
  output logic        idle_o
);
  typedef enum logic [1:0] {Idle, Prepare, Divide, Finished} phase_e;

  phase_e phase_q;
  logic [2:0] owner_q;
  logic [4:0] count_q;
  logic [31:0] quotient_q, remainder_q;
  logic [31:0] subtrahend_q;  // With carry_q added, minus the divisor's magnitude.
  logic carry_q, negate_q, negate_result_q, wants_remainder_q;
  logic admit, queue_idle;
  logic [7:0] wake_waiter;

  assign done_o = phase_q == Finished && owner_q == thread_i;
  assign wake_o = phase_q == Finished ? 8'd1 << owner_q : wake_waiter;
  assign idle_o = phase_q == Idle && queue_idle;

  weft_turnstile turnstile (
    .clk_i,
    .rst_ni,
    .open_i(phase_q == Idle),
    .slot_i,
    .thread_i,
    .ask_i(divide_i && (phase_q == Idle || owner_q != thread_i)),
    .admit_o(admit),
    .wake_o(wake_waiter),
    .idle_o(queue_idle)
  );

  // One negator serves the dividend on the way in and the result on the way out.
  logic [31:0] magnitude;
  assign magnitude = phase_q == Finished && wants_remainder_q ? remainder_q : quotient_q;
  assign result_o = (magnitude ^ {32{negate_q}}) + 32'(negate_q);

  logic [32:0] shifted;
  logic [33:0] reduced;
  logic negative_dividend, negative_divisor;
  assign shifted = {remainder_q, quotient_q[31]};
  assign reduced = {1'b0, shifted} + {2'b11, subtrahend_q} + 34'(carry_q);
  assign negative_dividend = signed_i && dividend_i[31];
  assign negative_divisor = signed_i && divisor_i[31];

  always_ff @(posedge clk_i) begin
    case (phase_q)
      Idle: begin
        if (divide_i && admit) begin
          phase_q <= Prepare;
          owner_q <= thread_i;
          quotient_q <= dividend_i;
          subtrahend_q <= negative_divisor ? divisor_i : ~divisor_i;
          carry_q <= !negative_divisor;
          negate_q <= negative_dividend;
          negate_result_q <= remainder_i ? negative_dividend
                                         : negative_dividend != negative_divisor && divisor_i != '0;
          wants_remainder_q <= remainder_i;
        end
      end
      Prepare: begin
        phase_q <= Divide;
        quotient_q <= result_o;
        remainder_q <= '0;
        count_q <= '0;
        negate_q <= negate_result_q;
      end
      Divide: begin
        quotient_q <= {quotient_q[30:0], !reduced[33]};
        remainder_q <= reduced[33] ? shifted[31:0] : reduced[31:0];
        count_q <= count_q + 5'd1;
        if (&count_q) phase_q <= Finished;
      end
      Finished: if (divide_i && done_o) phase_q <= Idle;
    endcase
    if (!rst_ni) phase_q <= Idle;
  end
endmodule
