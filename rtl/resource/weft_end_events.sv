// Channel ends as event sources: which are ready, and which thread to nudge when one becomes so.
module weft_end_events #(
  parameter int unsigned Ends = 32,
  localparam int unsigned IndexBits = $clog2(Ends)
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  // What an instruction does.
  input  logic [IndexBits-1:0] index_i,
  input  logic [2:0]           thread_i,
  input  logic                 drains_i,
  input  logic                 listens_i,
  input  logic                 disowns_i,
  // An arriving token, and a closing link. Each index is also given a cycle ahead.
  input  logic [IndexBits-1:0] next_index_i[2],
  input  logic [IndexBits-1:0] readied_index_i[2],
  input  logic [1:0]           readied_i,
  output logic [Ends-1:0]      ready_o,
  output logic [7:0]           nudge_o
);
  logic [3:0] listener[2];  // Whether there is one, and which.
  weft_state_ram #(.Width(4), .Depth(Ends), .Ports(2)) listeners (
    .clk_i,
    .write_i(listens_i || disowns_i),
    .write_address_i(index_i),
    .write_data_i({listens_i, thread_i}),
    .next_address_i(next_index_i),
    .read_data_o(listener)
  );

  logic [Ends-1:0] ready_d;
  always_comb begin
    ready_d = ready_o;
    nudge_o = '0;
    if (drains_i) ready_d[index_i] = 1'b0;
    for (int cause = 0; cause < 2; cause++) begin
      if (readied_i[cause]) begin
        ready_d[readied_index_i[cause]] = 1'b1;
        if (listener[cause][3] && !ready_o[readied_index_i[cause]]) nudge_o[listener[cause][2:0]] = 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) ready_o <= rst_ni ? ready_d : '0;
endmodule
