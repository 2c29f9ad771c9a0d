package dev.chartermcp.common.budget;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Gathers a body, charging an account for each byte before it is kept. For one thread at a time. */
public final class MeteredBytes {
    private final Account account;
    private final int announced;
    private byte[] bytes = new byte[0];
    private int size;

    /** The {@code announced} length, or 0, is charged at once, so that a body without room is refused unread. */
    public MeteredBytes(Account account, int announced) {
        account.chargeText(announced);
        this.account = account;
        this.announced = announced;
    }

    public void add(ByteBuffer chunk) {
        int grown = size + chunk.remaining();
        if (grown > announced) {
            account.chargeText((long) grown - Math.max(size, announced));
        }
        if (grown > bytes.length) {
            bytes = Arrays.copyOf(bytes, grown <= announced ? announced : Math.max(grown, 2 * bytes.length));
        }
        chunk.get(bytes, size, chunk.remaining());
        size = grown;
    }

    public int size() {
        return size;
    }

    /** Hands the body over, and keeps nothing. */
    public byte[] take() {
        byte[] whole = size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        clear();
        return whole;
    }

    public void clear() {
        bytes = new byte[0];
        size = 0;
    }
}
