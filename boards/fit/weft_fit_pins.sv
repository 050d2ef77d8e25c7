// Connects any design to two pins, so that it can be placed with none of its logic optimised away.
module weft_fit_pins #(
  parameter int unsigned Inputs = 2,
  parameter int unsigned Outputs = 1
) (
  input  logic               clk_i,
  input  logic               pin_i,
  output logic               pin_o,
  output logic [Inputs-1:0]  inputs_o,  // From registers, so that the paths they start are timed.
  input  logic [Outputs-1:0] outputs_i
);
  always_ff @(posedge clk_i) inputs_o <= {inputs_o[Inputs-2:0], pin_i};
  assign pin_o = ^outputs_i;
endmodule
