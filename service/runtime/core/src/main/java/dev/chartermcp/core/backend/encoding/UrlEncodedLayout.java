package dev.chartermcp.core.backend.encoding;

import org.jspecify.annotations.Nullable;

/** {@code application/x-www-form-urlencoded}. */
record UrlEncodedLayout(BodyBytes bytes) implements FormFields.Layout {
    @Override
    public void styled(String name, String value) {
        bytes.add(bytes.size() == 0 ? "" : "&").add(name).add("=").add(value);
    }

    @Override
    public void content(String name, String value, @Nullable String contentType) {
        styled(Escaping.ALL.apply(name), Escaping.ALL.apply(value));
    }

    @Override
    public void file(String name, FileArgument file, @Nullable String contentType) {
        styled(Escaping.ALL.apply(name), Escaping.ALL.apply(file.bytes()));
    }
}
