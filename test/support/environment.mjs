import { constants, createContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Jest gives the sandbox Node's own, so that `instanceof` agrees with what Node's modules return. */
const SHARED_WITH_NODE = ['ArrayBuffer', 'Uint8Array'];

/**
 * Jest's own global object is a proxy, which makes each use of `Math` or `Buffer` a slow call and keeps V8 from
 * optimising the loop around it. This moves the same globals to an ordinary object.
 */
export default class PlainGlobalsEnvironment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    const plain = createContext(constants.DONT_CONTEXTIFY);
    for (const name of Reflect.ownKeys(this.global))
      if (!(name in plain) || SHARED_WITH_NODE.includes(name)) plain[name] = this.global[name];
    plain.global = plain;
    // Node 20 adds these only to its main context.
    plain.Symbol.dispose ??= Symbol.dispose;
    plain.Symbol.asyncDispose ??= Symbol.asyncDispose;
    this.global = this.context = plain;
  }
}
