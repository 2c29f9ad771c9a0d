package dev.chartermcp.oauth;

import org.jspecify.annotations.Nullable;

/**
 * What a brokered grant keeps in order to make sense of the provider's later answers, which may leave claims out.
 *
 * @param subject the provider's own id of the user
 * @param tenantInUserInfo whether userinfo named the tenant at sign-in, so that its silence would mean a removal
 * @param tenantNamedAt when the provider last named the tenant
 */
public record ProviderAccount(@Nullable String subject, boolean tenantInUserInfo, long tenantNamedAt) {}
