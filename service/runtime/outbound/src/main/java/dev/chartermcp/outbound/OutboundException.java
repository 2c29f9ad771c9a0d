package dev.chartermcp.outbound;

/** A request was refused or failed. The message is fit for its sender: it names the host, but no path or query. */
public final class OutboundException extends RuntimeException {
    /** The names double as error codes. */
    public enum Reason {
        INVALID_URL,
        INVALID_HEADER,
        URL_NOT_ALLOWED,
        URL_UNREACHABLE,
        URL_TIMED_OUT,
        TOO_MANY_REDIRECTS,
        RESPONSE_TOO_LARGE
    }

    private final Reason reason;

    OutboundException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
