// Node's `util.types`. Each test pairs `instanceof` with a method that only a real instance accepts.

const TypedArray = Object.getPrototypeOf(Uint8Array);
const { toString: objectToString } = Object.prototype;

const getterOf = (Type, key) => Object.getOwnPropertyDescriptor(Type.prototype, key).get;
const typedArrayName = getterOf(TypedArray, Symbol.toStringTag);

const instanceTest = (Type, probe) => (value) => {
  if (!(value instanceof Type)) return false;
  try {
    probe.call(value);
    return true;
  } catch {
    return false;
  }
};
const boxTest = (Type) => instanceTest(Type, Type.prototype.valueOf);
const tagTest = (tag) => (value) => objectToString.call(value) === `[object ${tag}]`;
const typedArrayTest = (name) => (value) => typedArrayName.call(value) === name;
const functionTest = (kind) => (value) =>
  typeof value === "function" && objectToString.call(value).includes(kind);

export const isArrayBuffer = instanceTest(ArrayBuffer, getterOf(ArrayBuffer, "byteLength"));
export const isSharedArrayBuffer = tagTest("SharedArrayBuffer");
export const isAnyArrayBuffer = (value) => isArrayBuffer(value) || isSharedArrayBuffer(value);
export const isArrayBufferView = ArrayBuffer.isView;
export const isDataView = instanceTest(DataView, getterOf(DataView, "buffer"));
export const isTypedArray = (value) => typedArrayName.call(value) !== undefined;
export const isInt8Array = typedArrayTest("Int8Array");
export const isInt16Array = typedArrayTest("Int16Array");
export const isInt32Array = typedArrayTest("Int32Array");
export const isUint8Array = typedArrayTest("Uint8Array");
export const isUint8ClampedArray = typedArrayTest("Uint8ClampedArray");
export const isUint16Array = typedArrayTest("Uint16Array");
export const isUint32Array = typedArrayTest("Uint32Array");
export const isFloat32Array = typedArrayTest("Float32Array");
export const isFloat64Array = typedArrayTest("Float64Array");
export const isBigInt64Array = typedArrayTest("BigInt64Array");
export const isBigUint64Array = typedArrayTest("BigUint64Array");

export const isDate = instanceTest(Date, Date.prototype.getTime);
export const isRegExp = instanceTest(RegExp, getterOf(RegExp, "source"));
export const isMap = instanceTest(Map, Map.prototype.has);
export const isSet = instanceTest(Set, Set.prototype.has);
export const isWeakMap = instanceTest(WeakMap, WeakMap.prototype.has);
export const isWeakSet = instanceTest(WeakSet, WeakSet.prototype.has);
export const isPromise = (value) => value instanceof Promise;
export const isNativeError = Error.isError;

export const isBigIntObject = boxTest(BigInt);
export const isBooleanObject = boxTest(Boolean);
export const isNumberObject = boxTest(Number);
export const isStringObject = boxTest(String);
export const isSymbolObject = boxTest(Symbol);
export const isBoxedPrimitive = (value) =>
  isNumberObject(value) ||
  isStringObject(value) ||
  isBooleanObject(value) ||
  isBigIntObject(value) ||
  isSymbolObject(value);

export const isArgumentsObject = tagTest("Arguments");
export const isGeneratorObject = tagTest("Generator");
export const isMapIterator = tagTest("Map Iterator");
export const isSetIterator = tagTest("Set Iterator");
export const isModuleNamespaceObject = tagTest("Module");
export const isAsyncFunction = functionTest("Async");
export const isGeneratorFunction = functionTest("Generator");
