package dev.chartermcp.spi;

import java.time.Duration;

/** One call's surroundings. Cancellation arrives as the cancellation of the handler's {@code Mono}. */
public interface ToolContext {
    Caller caller();

    /** The platform mode in force, such as {@code license}; empty in a catalogue without modes. */
    String mode();

    /** A generated backend client whose every request is made as {@link #caller()}. */
    <T> T backend(Class<T> client);

    /** How long until the call is ended with a timeout. A slow tool answers with what it has before then. */
    Duration timeLeft();

    /** Tells the client how far the call has come, if it asked to know. {@code done} must rise each time. */
    void progress(double done, String message);
}
