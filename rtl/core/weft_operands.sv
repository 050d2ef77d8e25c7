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

  first_t picks;
  context_t state;
  instruction_t instruction;
  logic [31:0] rs1, rs2, first, second;
  logic [4:0] distance, exponent;
  logic shifts, shifts_right, inverts;

  assign picks = decoded.operands.first;
  assign state = decoded.prepared.state;
  assign instruction = decoded.prepared.instruction;
  assign {rs1, rs2} = {decoded.prepared.first, decoded.prepared.data};

  assign first = when(picks.rs1, rs1) | when(picks.cycle, time_i) | when(picks.pc, 32'(state.pc)) |
      when(picks.status, {24'b0, state.mpie, 3'b0, state.mie, 3'b0}) |
      when(picks.hart, {label_i, 5'b0, ResourceThread, 8'(late_thread_i)}) |
      when(picks.features, Features) | when(picks.tiles, 32'(tiles_i));

  // x >> n is the upper half of x * 2^(32 - n), except that x >> 0 is the lower half of x * 1.
  assign shifts = decoded.operands.second.power;
  assign shifts_right = instruction.funct3[2];
  assign distance = instruction.opcode[5] ? rs2[4:0] : instruction.rs2;
  always_comb begin
    for (int place = 0; place < 5; place++) begin
      exponent[place] = distance[place] ^ (shifts_right && (distance & 5'((1 << place) - 1)) != '0);
    end
  end

  assign inverts = decoded.operands.invert || (decoded.operands.decrement_negative && rs1[31]);
  assign second = ({32{inverts}} ^ (when(decoded.operands.second.rs2, rs2) |
                                    when(decoded.operands.second.immediate, decoded.prepared.second))) |
      32'(shifts) << exponent;

  always_comb begin
    prepared_o = decoded.prepared;
    prepared_o.first = first;
    prepared_o.second = second;
    if (shifts) prepared_o.arithmetic.upper = shifts_right && distance != '0;
  end
endmodule
