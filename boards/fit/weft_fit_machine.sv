// A generated weft_machine on three pins, for measuring its area and speed.
module weft_fit_machine #(
  parameter int unsigned Tiles = 1
) (
  input  logic clk_i,
  input  logic pin_i,
  output logic pin_o
);
  typedef struct packed {
    logic valid;
    weft_packet_pkg::flit_t flit;
    logic credit;
  } link_t;

  logic rst_n;
  link_t from_host, to_host;
  weft_router_pkg::drop_count_t drop_count[Tiles];
  weft_router_pkg::label_t drop_label[Tiles];
  logic [Tiles-1:0][$bits(drop_count[0])+$bits(drop_label[0])-1:0] drops;

  for (genvar t = 0; t < Tiles; t++) begin : g_drops
    assign drops[t] = {drop_count[t], drop_label[t]};
  end

  weft_fit_pins #(
    .Inputs (1 + $bits(link_t)),
    .Outputs($bits(drops) + $bits(link_t))
  ) u_pins (
    .inputs_o ({rst_n, from_host}),
    .outputs_i({drops, to_host}),
    .*
  );

  // verilator lint_off PINMISSING
  weft_machine u_machine (
    .clk_i,
    .rst_ni      (rst_n),
    .start_time_i('0),
    .in_valid_i  (from_host.valid),
    .in_flit_i   (from_host.flit),
    .out_credit_i(from_host.credit),
    .out_valid_o (to_host.valid),
    .out_flit_o  (to_host.flit),
    .in_credit_o (to_host.credit),
    .drop_count_o(drop_count),
    .drop_label_o(drop_label)
  );
  // verilator lint_on PINMISSING
endmodule
