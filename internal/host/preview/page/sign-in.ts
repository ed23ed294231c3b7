import type { ServerState } from "../../browser/common/api.js";
import type { Connection } from "../../browser/common/connection.js";
import { failureOf } from "../../browser/mount/channel.js";
import { byId, element } from "./dom.js";
import { excerpt } from "./excerpt.js";

/** Offers to sign in if the server wants that. Call it after `showServer`, whose banner it adds to. */
export const showSignIn = ({ signIn, signInError, phase, error }: ServerState, connection: Connection): void => {
  if (!signIn || phase === "starting") return;
  const why = element("pre", "", excerpt(signInError || error));
  const button = element("button", "primary", "Sign in");
  button.onclick = () =>
    connection.ask("signIn", {}).then(
      (address) => location.assign(address),
      (failure) => why.replaceChildren(excerpt(failureOf(failure).message)),
    );
  const offer = element("div", "sign-in", element("b", "", "The server asks you to sign in"), button, why);
  // The refusal is why the server is down, so it is said once.
  if (phase === "down") byId("outage").replaceChildren(offer);
  else byId("outage").append(offer);
  byId("outage").hidden = false;
};
