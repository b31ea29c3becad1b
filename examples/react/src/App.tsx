import { useState } from "react";
import type { SabiaClient } from "sabia-chat";
import "sabia-chat/element";
import { OwnChat } from "./OwnChat";

/** One room, twice: in the ready-made element, and drawn from the hook. */
export function App({ client, token, id }: { client: SabiaClient; token: string; id: string }) {
  const [shown, setShown] = useState(true);
  return (
    <main>
      <sabia-chat hub={client.hub} token={token} room={id} />
      <div>
        <label>
          <input type="checkbox" checked={shown} onChange={() => setShown(!shown)} /> Show the hook's chat
        </label>
        {shown && <OwnChat client={client} id={id} />}
      </div>
    </main>
  );
}
