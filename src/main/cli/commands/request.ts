export { defineFaults as define } from '../support/fault-commands.ts';
