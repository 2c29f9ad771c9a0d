// Each client's configuration, with the key filled in.
import { copyable, element } from "./dom.js";

export const connectView = (setups) => [
  element("h1", "Connect a client"),
  element("p.soft", "These hold your key, which works only from this machine. Keep it out of version control."),
  element(
    "div.clients",
    setups.map(({ client, instruction, text }, index) =>
      element(
        "details",
        { name: "client", open: index === 0 },
        element("summary", client),
        element("div.stack", element("p.soft", instruction), text && copyable(text)),
      ),
    ),
  ),
];
