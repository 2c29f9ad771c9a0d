package dev.chartermcp.codegen.model;

import dev.chartermcp.spi.contract.MediaTypes;

/** What a body is made of, in the order in which one is preferred for a request. */
public enum MediaKind {
    JSON,
    FORM,
    MULTIPART,
    TEXT,
    BYTES;

    /** Documents made from Spring controllers give the range of all types for JSON. */
    public static MediaKind of(String mediaType) {
        String essence = MediaTypes.essenceOf(mediaType);
        if (MediaTypes.isJson(essence) || essence.equals("*/*")) {
            return JSON;
        }
        if (essence.equals(MediaTypes.FORM)) {
            return FORM;
        }
        if (essence.startsWith("multipart/")) {
            return MULTIPART;
        }
        return MediaTypes.isText(essence) ? TEXT : BYTES;
    }
}
