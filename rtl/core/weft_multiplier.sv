// Multiplies in four pieces, each of which fits one DSP block. Also does the core's shifts.
module weft_multiplier
  import weft_core_pkg::when;
#(
  parameter bit Deep = 1'b0
) (
  input  logic        clk_i,
  input  logic        start_i,
  input  logic [31:0] first_i,
  input  logic        first_signed_i,
  input  logic [31:0] second_i,
  input  logic        second_signed_i,
  input  logic        upper_i,
  output logic [31:0] result_o  // One cycle later, or three in the eight-stage core; else zero.
);
  logic [31:0] low_q, high_q;
  logic signed [33:0] first_cross_q, second_cross_q;
  logic [1:0] halves_q;

  function automatic logic signed [33:0] top_half(logic [15:0] half, logic is_signed);
    return 34'(signed'({is_signed && half[15], half}));
  endfunction

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      low_q <= 32'(first_i[15:0]) * 32'(second_i[15:0]);
      first_cross_q <= top_half(first_i[31:16], first_signed_i) * signed'(34'(second_i[15:0]));
      second_cross_q <= top_half(second_i[31:16], second_signed_i) * signed'(34'(first_i[15:0]));
      high_q <= 32'(top_half(first_i[31:16], first_signed_i) *
                    top_half(second_i[31:16], second_signed_i));
    end
    halves_q <= {start_i && upper_i, start_i && !upper_i};
  end

  logic signed [33:0] crosses;
  logic [63:0] corners, product;
  logic [1:0] halves;
  weft_slice #(34, Deep) cross_slice (.clk_i, .d_i(first_cross_q + second_cross_q), .q_o(crosses));
  weft_slice #(64, Deep) corner_slice (.clk_i, .d_i({high_q, low_q}), .q_o(corners));
  weft_slice #(2, Deep) halves_slice (.clk_i, .d_i(halves_q), .q_o(halves));

  assign product = {corners[63:16] + 48'(crosses), corners[15:0]};
  weft_slice #(32, Deep) result_slice (
    .clk_i,
    .d_i(when(halves[1], product[63:32]) | when(halves[0], product[31:0])),
    .q_o(result_o)
  );
endmodule
