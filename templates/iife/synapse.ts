import { connect } from "../ts/app.js";

(window as { Synapse: unknown }).Synapse = { connect };
