// The console's own phrases, beside the chat's, in the browser's language.

import { phrasebook, Words } from "../chat/words.js";
import { en } from "./words-en.js";
import { pt } from "./words-pt.js";

export const words = new Words(navigator.language);
export const say = phrasebook({ en, pt })(words);
