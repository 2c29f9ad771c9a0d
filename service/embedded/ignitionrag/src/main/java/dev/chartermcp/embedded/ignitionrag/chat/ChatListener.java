package dev.chartermcp.embedded.ignitionrag.chat;

/** Follows an answer as it is made. It stops the chat by throwing a {@link CancellationException}. */
public interface ChatListener {
    String CHUNK = "chunk";

    /** {@code kind} is that of the contract's event; the data of a {@link #CHUNK} is a piece of the answer. */
    void on(String kind, Object data);
}
