package dev.chartermcp.core.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Names a page of a result, and holds what finds that page again in a new reading. Its checksum needs no key, because a
 * cursor grants nothing: pages are kept under their owner's name, and a new reading is made as the caller.
 *
 * @param content the fingerprint of the whole result
 * @param skipped how many items of its lists came before the first page
 */
record Cursor(Origin origin, long content, int skipped, int page, Items.Neighbours neighbours) {
    private static final int CHECK_BYTES = 6;
    private static final int MAX_BYTES = 96;

    /** The same for every page of one result. */
    String resultId(String tool) {
        return "%s:%x:%x:%x".formatted(tool, origin.all(), content, skipped);
    }

    Cursor to(int otherPage, Items.Neighbours itsNeighbours) {
        return new Cursor(origin, content, skipped, otherPage, itsNeighbours);
    }

    String write(Owner owner, String tool) {
        ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES)
                .putLong(content)
                .putInt(origin.all())
                .putInt(origin.required())
                .putInt(skipped)
                .putInt(page);
        for (List<Integer> side : List.of(neighbours.before(), neighbours.after())) {
            bytes.put((byte) side.size());
            side.forEach(bytes::putInt);
        }
        MessageDigest check = DigestUtils.getSha256Digest();
        check.update((owner.caller() + tool).getBytes(UTF_8));
        check.update(bytes.array(), 0, bytes.position());
        bytes.put(check.digest(), 0, CHECK_BYTES);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(bytes.array(), bytes.position()));
    }

    /** Empty unless {@code text} is exactly what {@link #write} gives for this owner and tool. */
    static Optional<Cursor> read(String text, Owner owner, String tool) {
        if (text.length() > 2 * MAX_BYTES) {
            return Optional.empty();
        }
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
            long content = bytes.getLong();
            var cursor = new Cursor(
                    new Origin(bytes.getInt(), bytes.getInt()),
                    content,
                    bytes.getInt(),
                    bytes.getInt(),
                    new Items.Neighbours(side(bytes), side(bytes)));
            boolean valid = cursor.skipped >= 0
                    && cursor.page >= 0
                    && cursor.write(owner, tool).equals(text);
            return valid ? Optional.of(cursor) : Optional.empty();
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return Optional.empty();
        }
    }

    private static List<Integer> side(ByteBuffer bytes) {
        return Stream.generate(bytes::getInt)
                .limit(Math.min(bytes.get(), Items.NEIGHBOURS))
                .toList();
    }
}
