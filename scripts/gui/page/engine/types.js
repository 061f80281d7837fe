/**
 * @file What the engine tells the page; docs/page-protocol.md describes each field.
 *
 * @typedef {"white" | "black"} Side  The casual game shows White's pieces in red.
 * @typedef {"numeric" | "algebraic"} Notation
 * @typedef {{number: number, name: string, file: number, rank: number, dark: boolean}} Square
 * @typedef {{square: number, side: Side, king: boolean}} Piece
 * @typedef {{text: string, path: number[], victims: number[], crowned_at?: number}} Move
 * @typedef {{winner: Side | null, reason: string}} Result
 *
 * @typedef {object} State
 * @property {string} variant
 * @property {number} size
 * @property {number} rows
 * @property {number} max_rows
 * @property {string} rules
 * @property {string} summary
 * @property {string} network
 * @property {Notation} notation
 * @property {Square[]} squares
 * @property {Piece[]} pieces
 * @property {Side} first
 * @property {Side} turn
 * @property {string} fen
 * @property {Move[]} moves
 * @property {boolean} must_capture
 * @property {{rule: string, moves: Move[]} | null} outranked
 * @property {Move[]} history
 * @property {Record<Side, {men: number, kings: number}>} taken
 * @property {Record<Side, number>} points
 * @property {Result | null} result
 * @property {string | null} unplayable
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {Side} first
 * @property {Record<Side | "draw", string>} results
 * @property {number} size
 * @property {number} min_size
 * @property {number} max_size
 * @property {{name: string, title: string}[]} house_rules  Those that would change it.
 *
 * @typedef {object} Line  A position, and the way to it.
 * @property {string} variant
 * @property {string} [rules]  House rules, separated by commas.
 * @property {number} size  0 for the variant's usual board.
 * @property {number} rows  0 for the usual number of starting rows.
 * @property {string | null} fen  Null for the usual start.
 * @property {string[]} moves
 *
 * @typedef {Partial<Line>} Position  What is left out is as at the start of English checkers.
 *
 * @typedef {{level: string, depth: number, skill: number, seed: number, milliseconds: number}} Search
 *
 * @typedef {object} CasualRequest  What only the page knows about a casual game.
 * @property {Side} person
 * @property {Record<Side, {level: string, skill: number, depth: number} | null>} computers
 * @property {string[]} faced
 * @property {string[]} movers
 * @property {number} undone
 * @property {boolean} practice
 * @property {number} opening
 * @property {Side | null} resigned
 * @property {string} date
 * @property {number} best
 *
 * @typedef {object} Casual
 * @property {Record<Side, string>} names
 * @property {Record<Side, string>} seats
 * @property {string} result
 * @property {string} opponent
 * @property {boolean} counts
 * @property {boolean} new_best
 * @property {number[]} stops
 * @property {string} pdn
 */

/**
 * The answers to the commands for study; see docs/study-protocol.md.
 *
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{number: number, name: string | null, moves: string[], fen: string, barred: boolean}} Ballot
 * @typedef {{id: string, fen: string, grade: number, solution: string[], reason: string}} Puzzle
 * @typedef {{outcome: Outcome | null, theory: Outcome}} Known  No outcome where a draw rule may spoil a win.
 * @typedef {Known & {moves: (Known & {move: string, distance: number | null})[]}} Probe
 * @typedef {{pieces: number, can_build: boolean, files: string[]}} Offer  Databases that would settle a position.
 * @typedef {{book: string[], probe: Probe | null, offer: Offer | null}} Knowledge
 *
 * @typedef {{title: string, variant: string, fen: string, outcome: Outcome, note: string, line: string[]}} Ending
 * @typedef {{outcome: Outcome | null, at_least: Outcome, at_most: Outcome, theory: Outcome | null}} Bounds
 * @typedef {Bounds & {activity: string, seconds: number}} Solving
 * @typedef {Bounds & {text: string, keys: string[], undecided: string[], line: string[]}} Solution
 * @typedef {{seconds: number, keys: boolean, plies?: number}} SolveRequest
 *
 * @typedef {object} Info  One line of a search.
 * @property {number} depth
 * @property {number} rank  1 for the best.
 * @property {number} nodes
 * @property {"cp" | "mate"} unit
 * @property {number} score  For the side to move.
 * @property {string[]} moves
 *
 * @typedef {object} Step  A move, or else a position that is set up in mid-game.
 * @property {string} [move]
 * @property {string} [fen]
 * @property {string} [mark]
 * @property {number[]} [nags]
 * @property {string} [comment]
 * @property {Branch[]} [variations]  Each replaces this step.
 *
 * @typedef {{moves: Step[], comment?: string, comment_after?: string}} Branch
 * @typedef {Omit<Line, "moves"> & {tags?: Record<string, string>, result?: string, first_move_number?: number}} Heading
 * @typedef {Heading & Branch} Tree
 *
 * @typedef {object} Entry  One game of a collection.
 * @property {number} line
 * @property {string} title
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} date
 * @property {string} round
 * @property {string} result
 * @property {string[]} warnings
 * @property {string | null} error
 * @property {string | null} pdn
 *
 * @typedef {{games: Entry[], skipped: unknown[], rest: string}} PdnPiece
 *
 * @typedef {{name: string, games: string[]}} Shelf  Each game's PDN, or "" in place of a bad one.
 * @typedef {{games: number, white_wins: number, draws: number, black_wins: number}} Counts
 * @typedef {{id: number, title: string, result: string, ply: number, mirrored: boolean}} Found
 * @typedef {Counts & {searched: number, next: (Counts & {move: string})[], listed: Found[]}} Explored
 *
 * @typedef {object} Judgement
 * @property {number} ply  From 1.
 * @property {Side} side
 * @property {string} move
 * @property {number} chances  White's expected share of the point after the move.
 * @property {"inaccuracy" | "mistake" | "blunder" | "only_move" | null} verdict
 * @property {boolean} losing
 * @property {string} reason
 * @property {string} best
 *
 * @typedef {{accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number}} Tally
 * @typedef {{chances: number, moves: Judgement[]} & Record<Side, Tally>} Review
 */

/**
 * @typedef {object} Commands  Each command that takes and gives JSON, as a function's type.
 * @property {() => Variant[]} variants
 * @property {() => Ballot[]} ballots
 * @property {(request: {variant: string}) => Puzzle[]} puzzles
 * @property {() => Ending[]} practice
 * @property {(request: {resigned: Side | null}) => State} state
 * @property {(request: CasualRequest) => Casual} casual
 * @property {(request: {text: string}) => string} readfen
 * @property {(request: {turn: Side, pieces: Piece[]}) => string} writefen
 * @property {(request: {scores: number[]}) => number[]} chances
 * @property {(request: {bytes: number[]}) => string} encoding
 * @property {(request: {text: string, partial: boolean, variant: string | null}) => PdnPiece} games
 * @property {(request: {query: string, texts: string[]}) => number[]} find
 * @property {(request: {text: string}) => Tree} tree
 * @property {(tree: Partial<Tree>) => string} treepdn
 * @property {(request: {id: number}) => string} dbgame
 * @property {() => {move: string, score: number}[]} bookscores
 */

export {};
