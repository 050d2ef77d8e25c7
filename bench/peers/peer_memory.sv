// A peer's 16 KiB, holding the file that +program names, and one register at address 0x80000000.
// Reading that gives the copy's number. Writing it reports whether a round's check passed.
module peer_memory (
  input  logic        clk_i,
  input  logic [7:0]  number_i,
  // Data follows a cycle later.
  input  logic        fetch_i,
  input  logic [29:0] fetch_word_i,
  output logic [31:0] fetch_data_o,
  input  logic        access_i,
  input  logic [29:0] word_i,
  input  logic [3:0]  write_lanes_i,
  input  logic [31:0] write_data_i,
  output logic [31:0] read_data_o,
  output logic        passed_o,
  output logic        failed_o
);
  logic [31:0] words[4096];

  initial begin
    string path;
    if ($value$plusargs("program=%s", path)) $readmemh(path, words);
    passed_o = 1'b0;
    failed_o = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (fetch_i) fetch_data_o <= words[fetch_word_i[11:0]];
    if (access_i && word_i[29]) begin
      read_data_o <= 32'(number_i);
      if (write_lanes_i != '0 && write_data_i[0]) passed_o <= 1'b1;
      if (write_lanes_i != '0 && !write_data_i[0]) failed_o <= 1'b1;
    end else if (access_i) begin
      read_data_o <= words[word_i[11:0]];
      for (int lane = 0; lane < 4; lane++) begin
        if (write_lanes_i[lane]) words[word_i[11:0]][8*lane+:8] <= write_data_i[8*lane+:8];
      end
    end
  end
endmodule
