package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.common.budget.Account;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A body as it is written. Once it is large, its memory is charged to an account before it is taken. */
final class BodyBytes extends ByteArrayOutputStream {
    private static final int MAX_BYTES = 64 * 1024 * 1024;

    private final Account account;
    private long charged;

    BodyBytes(Account account) {
        super(256);
        this.account = account;
    }

    @Override
    public synchronized void write(int b) {
        makeRoom(1);
        super.write(b);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        makeRoom(length);
        super.write(bytes, offset, length);
    }

    BodyBytes add(String text) {
        writeBytes(Values.utf8(text));
        return this;
    }

    ByteBuffer written() {
        return ByteBuffer.wrap(buf, 0, count);
    }

    private void makeRoom(int more) {
        long needed = (long) count + more;
        if (needed > MAX_BYTES) {
            throw Values.refusal("The request's body takes more than 64 MB when it is written out.");
        }
        if (needed > buf.length) {
            int capacity = (int) Math.min(MAX_BYTES, Math.max(needed + 256, buf.length * 3L / 2));
            if (capacity >= Account.LARGE_BYTES) {
                account.chargeWritten(capacity - charged);
                charged = capacity;
            }
            buf = Arrays.copyOf(buf, capacity);
        }
    }
}
