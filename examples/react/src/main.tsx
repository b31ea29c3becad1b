import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { SabiaClient } from "sabia-chat";
import { App } from "./App";

const root = createRoot(document.getElementById("root")!);
const client = new SabiaClient({ hub: import.meta.env.VITE_HUB ?? "http://127.0.0.1:8000" });

async function start() {
  // A real site would fetch the signed-in person's token from its own backend.
  const token = await client.signInAsGuest("Guest");
  const room = await client.createRoom(import.meta.env.VITE_APP);
  root.render(
    <StrictMode>
      <App client={client} token={token} id={room.id} />
    </StrictMode>,
  );
}

start().catch((error: Error) => root.render(<p role="alert">{error.message}</p>));
