// The second stage: decodes the slot and forms its two operands from the registers that arrive.
module weft_operands
  import weft_tile_pkg::*;
  import weft_core_pkg::*;
#(
  parameter bit Deep = 1'b0,
  parameter logic [31:0] Features = '0
) (
  input  logic        clk_i,
  input  logic [15:0] label_i,
  input  logic [15:0] tiles_i,
  input  logic [31:0] time_i,
  input  thread_t     thread_i,
  input  issued_t     issued_i,
  input  logic [31:0] register_i[2],
  // The eight-stage core has these a cycle later.
  input  thread_t     late_thread_i,
  output prepared_t   prepared_o
);
  typedef struct packed {
    operands_t operands;
    prepared_t prepared;  // Its second operand is still the immediate, and its first is rs1.
  } decoded_t;

  decoded_t early, decoded;
  operands_t operands;
  arithmetic_t arithmetic;
  control_t control;
  logic [31:0] immediate;

  weft_decoder decoder (
    .thread_i,
    .step_i(issued_i.state.step),
    .cause_i(issued_i.state.cause),
    .compressed_i(issued_i.compressed),
    .instruction_i(issued_i.instruction),
    .immediate_o(immediate),
    .operands_o(operands),
    .arithmetic_o(arithmetic),
    .control_o(control)
  );

  assign early = '{
    operands,
    '{issued_i.state, arithmetic, control, issued_i.instruction, register_i[0], immediate, register_i[1]}
  };
  weft_slice #($bits(decoded_t), Deep) slice (.clk_i, .d_i(early), .q_o(decoded));

  logic [31:0] first, second;
  logic [4:0] distance;
  logic upper;

  always_comb begin
    case (decoded.operands.first)
      FirstRegister: first = decoded.prepared.first;
      FirstZero: first = '0;
      FirstPc: first = 32'(decoded.prepared.state.pc);
      FirstStatus: first = {24'b0, decoded.prepared.state.mpie, 3'b0, decoded.prepared.state.mie, 3'b0};
      FirstTime: first = time_i;
      FirstHart: first = {label_i, 5'b0, ResourceThread, 8'(late_thread_i)};
      FirstFeatures: first = Features;
      FirstTiles: first = 32'(tiles_i);
    endcase

    second = decoded.operands.immediate ? decoded.prepared.second : decoded.prepared.data;
    distance = second[4:0];
    upper = decoded.prepared.arithmetic.upper;
    if (decoded.operands.shift) begin
      // x >> n is the upper half of x * 2^(32 - n), except that x >> 0 is the lower half of x * 1.
      second = 32'd1 << (decoded.operands.shift_right ? -distance : distance);
      upper = decoded.operands.shift_right && distance != '0;
    end else if (decoded.prepared.arithmetic.invert) begin
      second = ~second;
    end

    prepared_o = decoded.prepared;
    prepared_o.first = first;
    prepared_o.second = second;
    prepared_o.arithmetic.upper = upper;
  end
endmodule
