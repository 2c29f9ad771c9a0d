package dev.chartermcp.spi;

/** Who is calling, and the backend as that caller. */
public interface CallerContext {
    Caller caller();

    /** The platform mode in force; empty in a catalogue without modes. */
    String mode();

    /** A generated backend client whose every request is made as {@link #caller()}. */
    <T> T backend(Class<T> client);
}
