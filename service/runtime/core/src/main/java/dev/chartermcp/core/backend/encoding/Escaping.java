package dev.chartermcp.core.backend.encoding;

import java.util.HexFormat;

/** Percent-encoding. The places of a request differ in which characters may stay as they are. */
public enum Escaping {
    /** Leaves nothing that has a meaning anywhere in a URL. */
    ALL("", false),
    /** For {@code allowReserved}, less what would end a parameter or be read as a space. */
    RESERVED_IN_QUERY(":/?@!$'()*,;", true),
    RESERVED_IN_PATH(":@!$&'()*+,=", true),
    /** What RFC 6265 lets a cookie's value hold. */
    RESERVED_IN_COOKIE("!#$%&'()*+/:<=>?@[]^`{|}", true),
    /** The description's own text, around the variables of a path. */
    TEMPLATE(":/?@!$&'()*+,;=", true);

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final String reserved;
    private final boolean keepsEscapes;

    Escaping(String reserved, boolean keepsEscapes) {
        this.reserved = reserved;
        this.keepsEscapes = keepsEscapes;
    }

    public String apply(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!stays(text.charAt(i))) {
                return apply(Values.utf8(text));
            }
        }
        return text;
    }

    public String apply(byte[] bytes) {
        var escaped = new StringBuilder(bytes.length + 16);
        for (int i = 0; i < bytes.length; i++) {
            byte b = bytes[i];
            if (stays((char) b) || (keepsEscapes && startsEscape(bytes, i))) {
                escaped.append((char) b);
            } else {
                HEX.toHexDigits(escaped.append('%'), b);
            }
        }
        return escaped.toString();
    }

    private boolean stays(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || "-._~".indexOf(c) >= 0 || reserved.indexOf(c) >= 0);
    }

    private static boolean startsEscape(byte[] bytes, int at) {
        return bytes[at] == '%'
                && at + 2 < bytes.length
                && HexFormat.isHexDigit(bytes[at + 1])
                && HexFormat.isHexDigit(bytes[at + 2]);
    }
}
