export { differ } from './differ';
export { rehearsingDiffer } from './rehearse';
