// The tile's memory: even words in one bank and odd words in the other.
module weft_memory #(
  parameter int unsigned Bytes = 65536,
  localparam int unsigned RowBits = $clog2(Bytes / 8)
) (
  input  logic               clk_i,
  input  logic [RowBits-1:0] row_i[2],
  input  logic [3:0]         write_lanes_i[2],
  input  logic [31:0]        write_data_i,
  output logic [31:0]        read_data_o[2]  // A cycle later.
);
  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    weft_bank_ram #(.Depth(Bytes / 8)) ram (
      .clk_i,
      .address_i(row_i[bank]),
      .write_lanes_i(write_lanes_i[bank]),
      .write_data_i,
      .read_data_o(read_data_o[bank])
    );
  end
endmodule
