/** @file The pace of the screens that set a position and answer the player's moves. */

export const REPLY_MS = 400;
export const JUMP_MS = 260;
/** How long a wrong move stays on the board. */
export const WRONG_MS = 600;
