package dev.chartermcp.core.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.JsonNode;

/** Short stand-ins for values, which every replica computes alike. */
final class Fingerprints {
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final long FNV_BASIS = 0xcbf29ce484222325L;

    private Fingerprints() {}

    /** Of a value as it is written. No copy of the text is made. */
    static long ofText(JsonNode value) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        Json.MAPPER.writeValue(
                new OutputStreamWriter(new DigestOutputStream(OutputStream.nullOutputStream(), digest), UTF_8), value);
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    /** Of a value, whatever the order of its properties. It is cheap, and tells apart only what differs by chance. */
    static int ofValue(JsonNode value) {
        return Long.hashCode(hash(value));
    }

    private static long hash(JsonNode value) {
        long hash = FNV_BASIS;
        if (value.isObject()) {
            for (var property : value.properties()) {
                hash += mix(hash(property.getKey()), hash(property.getValue()));
            }
        } else if (value.isArray()) {
            for (JsonNode item : value) {
                hash = mix(hash, hash(item));
            }
        } else {
            hash = hash(value.asString(""));
        }
        return mix(hash, value.getNodeType().name().hashCode());
    }

    private static long hash(String text) {
        long hash = FNV_BASIS;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    private static long mix(long hash, long next) {
        return (Long.rotateLeft(hash, 29) ^ next) * FNV_PRIME;
    }
}
