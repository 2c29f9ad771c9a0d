package dev.chartermcp.core.backend.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.spi.contract.MediaTypes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A request's body, written once however often it is sent. Immutable. */
public final class Payload {
    /** How a field is put before the others, in the text that replaces the first {@code replaces} bytes. */
    record Fields(int replaces, String opening, FieldText text) {
        static final Fields NONE = new Fields(0, "", (name, value, isLast) -> {
            throw new IllegalArgumentException("This body has no fields, so it cannot take " + name);
        });
        static final Fields JSON = new Fields(
                1,
                "{",
                (name, value, isLast) ->
                        StringNode.valueOf(name) + ":" + StringNode.valueOf(value) + (isLast ? "" : ","));
        static final Fields FORM = new Fields(
                0,
                "",
                (name, value, isLast) ->
                        Escaping.ALL.apply(name) + "=" + Escaping.ALL.apply(value) + (isLast ? "" : "&"));
    }

    interface FieldText {
        String of(String name, String value, boolean isLast);
    }

    private final String contentType;
    private final JsonNode value;
    private final ByteBuffer bytes;
    private final Fields fields;
    private final String added;

    Payload(String contentType, JsonNode value, ByteBuffer bytes, Fields fields) {
        this(contentType, value, bytes, fields, "");
    }

    private Payload(String contentType, JsonNode value, ByteBuffer bytes, Fields fields, String added) {
        this.contentType = contentType;
        this.value = value;
        this.bytes = bytes;
        this.fields = fields;
        this.added = added;
    }

    /** Bytes that were written before, such as a pact's. They can take a field if they are a JSON object or a form. */
    public static Payload asWritten(String contentType, JsonNode value, byte[] bytes) {
        String essence = MediaTypes.essenceOf(contentType);
        Fields fields = Fields.NONE;
        if (essence.startsWith("multipart/")) {
            fields = MultipartLayout.fieldsBetween(StringUtils.substringAfter(contentType, "boundary="));
        } else if (essence.equals(MediaTypes.FORM)) {
            fields = Fields.FORM;
        } else if (value.isObject()) {
            fields = Fields.JSON;
        }
        return new Payload(contentType, value, ByteBuffer.wrap(bytes), fields);
    }

    public String contentType() {
        return contentType;
    }

    /** What it was written from, without the fields that were added since. It must not be changed. */
    public JsonNode value() {
        return value;
    }

    /** With one more field, in a time that does not depend on its size. Only an object or a form can take one. */
    public Payload with(String name, String text) {
        boolean isLast = added.isEmpty() && bytes.remaining() <= 2 * fields.replaces();
        return new Payload(contentType, value, bytes, fields, fields.text().of(name, text, isLast) + added);
    }

    /** A new view of its bytes, for one attempt to send them. */
    public ByteBuf content() {
        if (added.isEmpty()) {
            return Unpooled.wrappedBuffer(bytes.duplicate());
        }
        return Unpooled.wrappedBuffer(
                UTF_8.encode(fields.opening() + added), bytes.duplicate().position(fields.replaces()));
    }
}
