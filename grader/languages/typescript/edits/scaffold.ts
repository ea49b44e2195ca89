export const scaffoldOf = (): undefined => undefined;
