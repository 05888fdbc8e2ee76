// Starts another copy of the program, which the page has compiled already.

import init from "./drumhead.js";
import { fail } from "./page.js";
import { earlyOrders } from "./serve.js";

onmessage = ({ data: program }) => {
  onmessage = ({ data: order }) => earlyOrders.push(order);
  init({ module_or_path: program }).catch((error) => fail(String(error)));
};
