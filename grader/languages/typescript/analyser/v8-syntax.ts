import { nodeMachine } from "./node-machine.js";

export const { refusalOf } = nodeMachine;
