// What the platform lacks says so by name, so that a model can rewrite its program in one step.

/** The error for a missing feature. `instead` is a sentence that tells what to use. */
export function unavailable(what, instead, ErrorType = Error) {
  const error = new ErrorType(`${what} is not available in this sandbox. ${instead}`);
  return Object.assign(error, { code: "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM" });
}

/** Stand-ins for functions and classes of `owner` that throw when called or constructed. */
export function absentFunctions(owner, names, instead) {
  const standIn = (name) =>
    function absent() {
      throw unavailable(`${owner}.${name}`, instead);
    };
  return Object.fromEntries(names.map((name) => [name, standIn(name)]));
}
