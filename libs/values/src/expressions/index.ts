export { Exact } from './exact';
export { compileExpression, pointAt, type Expression } from './expression';
export { ExpressionMistake } from './syntax';
export { valueTypeOf, type Lookup, type Named, type ValueType, type Vocabulary } from './terms';
