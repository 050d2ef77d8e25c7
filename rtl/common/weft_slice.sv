// A pipeline register that only the eight-stage core has. Otherwise it is a wire.
module weft_slice #(
  parameter int unsigned Width = 1,
  parameter bit Registered = 1'b0
) (
  // verilator lint_off UNUSEDSIGNAL
  input  logic             clk_i,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [Width-1:0] d_i,
  output logic [Width-1:0] q_o
);
  if (Registered) begin : g_register
    always_ff @(posedge clk_i) q_o <= d_i;
  end else begin : g_wire
    assign q_o = d_i;
  end
endmodule
