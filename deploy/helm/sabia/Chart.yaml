apiVersion: v2
name: sabia
description: Group chats for several people and several bots, where declared norms decide who speaks
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
