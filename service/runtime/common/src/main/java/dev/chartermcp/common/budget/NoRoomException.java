package dev.chartermcp.common.budget;

/** An {@link Account} cannot take a charge. Whoever knows what was being done turns it into the client's error. */
public final class NoRoomException extends RuntimeException {
    private final boolean permanent;

    NoRoomException(boolean permanent) {
        super("No room", null, false, false);
        this.permanent = permanent;
    }

    /** Whether the work would not fit even on an idle server, so that trying again is useless. */
    public boolean permanent() {
        return permanent;
    }
}
