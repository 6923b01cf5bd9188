# Paste this at api.slack.com/apps > Create New App > From a manifest. See slack.md.
display_information:
  name: yoyak
  description: Tells you what you missed in a channel. 놓친 대화를 요약해 드려요.
features:
  bot_user:
    display_name: yoyak
    always_online: true
  slash_commands:
    - command: /summary
      description: Summarise this channel · 채널 요약
      usage_hint: "[200 | 3h | today | catchup | settings | help]"
      should_escape: true
  shortcuts:
    - name: Summarise thread
      type: message
      callback_id: summarize_thread
      description: Posts a summary in this thread · 스레드 요약
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - commands
      - groups:history
      - groups:read
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_uninstalled
      - channel_deleted
      - channel_id_changed
      - channel_left
      - group_deleted
      - group_left
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - tokens_revoked
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
