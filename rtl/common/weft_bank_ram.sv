// A single-port RAM of words with byte lanes, in the form that maps to block RAM and to SPRAM.
module weft_bank_ram #(
  parameter int unsigned Depth = 2048
) (
  input  logic                     clk_i,
  input  logic [$clog2(Depth)-1:0] address_i,
  // With no lane set, the word is read, and follows a cycle later.
  input  logic [3:0]               write_lanes_i,
  input  logic [31:0]              write_data_i,
  output logic [31:0]              read_data_o
);
  logic [31:0] words[Depth];

  always_ff @(posedge clk_i) begin
    if (write_lanes_i == '0) begin
      read_data_o <= words[address_i];
    end else begin
      for (int lane = 0; lane < 4; lane++) begin
        if (write_lanes_i[lane]) words[address_i][8*lane+:8] <= write_data_i[8*lane+:8];
      end
    end
  end
endmodule
