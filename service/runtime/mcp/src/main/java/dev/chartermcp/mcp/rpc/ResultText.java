package dev.chartermcp.mcp.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.util.RawValue;

/**
 * A result's JSON, encoded once for both its forms, which can then only be written as bytes. Jackson would read the string
 * a character at a time, and half as fast once the JVM has met any text outside Latin-1.
 */
@SuppressWarnings("serial")
final class ResultText extends SerializedString {

    ResultText(String json) {
        super(json);
        _unquotedUTF8Ref = json.getBytes(UTF_8);
    }

    RawValue asItself() {
        return new RawValue(this);
    }

    RawValue asString() {
        byte[] json = asUnquotedUTF8();
        return new RawValue(new JacksonSerializable.Base() {
            @Override
            public void serialize(JsonGenerator out, SerializationContext context) {
                out.writeUTF8String(json, 0, json.length);
            }

            @Override
            public void serializeWithType(JsonGenerator out, SerializationContext context, TypeSerializer types) {
                serialize(out, context);
            }
        });
    }
}
