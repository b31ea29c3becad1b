import { useState } from "react";
import type { SabiaClient } from "sabia-chat";
import { useRoom } from "sabia-chat/react";

export function OwnChat({ client, id }: { client: SabiaClient; id: string }) {
  const { room, status, problem, messages, outbox } = useRoom(client, id);
  const [text, setText] = useState("");
  return (
    <section aria-label="The hook's chat">
      <p role="status">{problem?.message ?? status}</p>
      <ol>
        {messages.map((message) => (
          <li key={message.seq}>
            <b>{message.name}:</b> {message.text}
          </li>
        ))}
        {outbox.map((message) => (
          <li key={message.id}>
            {message.text} <i>({message.reason ?? message.state})</i>
          </li>
        ))}
      </ol>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          room?.send(text);
          setText("");
        }}
      >
        <input aria-label="Message" value={text} onChange={(event) => setText(event.target.value)} />
        <button disabled={!room || !text.trim()}>Send</button>
      </form>
    </section>
  );
}
