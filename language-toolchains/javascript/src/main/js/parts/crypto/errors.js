export const coded = (code, message, Type = Error) => Object.assign(new Type(message), { code });
