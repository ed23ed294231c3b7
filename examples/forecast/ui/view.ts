import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { GetForecastOutput as Forecast, View } from "../mcpapps/ts/tools.js";
import { byId, element } from "./dom.js";
import { hourBars } from "./hours.js";
import { icon } from "./icons.js";

const view = connectUI<View<"get_forecast">>({ name: "forecast", version: "1.0.0" });

function say(text: string, isError = false): void {
  byId("message").textContent = text;
  byId("message").classList.toggle("error", isError);
}

function render(forecast: Forecast): void {
  const { city } = forecast;
  const buttons = (forecast.days ?? []).map((day, index) => {
    const low = element("span", `${day.low}°`);
    low.className = "low";
    const button = element("button", day.name, icon(day.sky), element("b", `${day.high}°`), low);
    button.id = `day-${index}`;
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = `${other === button}`;
      byId("range").textContent = `${day.high} °C`;
      loadHours(city, index);
    };
    return button;
  });
  byId("forecast").hidden = false;
  byId("city").textContent = city;
  byId("note").textContent = forecast.note;
  byId("days").replaceChildren(...buttons);
  byId("pack").onclick = () => view.sendPrompt(`What should I pack for this weather in ${city}?`);
  byId("map").onclick = () => view.openLink(`https://www.openstreetmap.org/search?query=${encodeURIComponent(city)}`);
  say("");
  buttons[0]?.click();
}

let latestCall = 0;

/** Shows one day by the hour, unless another day is chosen before the answer comes. */
async function loadHours(city: string, day: number): Promise<void> {
  const call = ++latestCall;
  try {
    const result = await view.callTool("get_hours", { city, day });
    if (call !== latestCall) return;
    byId("hours").replaceChildren(...hourBars(dataOf(result)));
    say("");
  } catch (error) {
    if (call === latestCall) say(`No hourly data: ${(error as Error).message}`, true);
  }
}

view.onData(render);
view.onError((error) => say(error.message || "The request was cancelled.", true));
