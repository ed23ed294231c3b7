package view

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
)

// claudeSettings returns own with the one domain that Claude takes for the server.
func (ui *SynapseUI) claudeSettings(own ResourceMeta) (settings ResourceMeta, err error) {
	if domainKey == "" {
		return settings, errors.New("ClaudeServerURL needs a spec in which a resource has a domain")
	}
	if u, err := url.Parse(ui.ClaudeServerURL); err != nil || u.Scheme != "https" || u.Host == "" {
		return settings, errors.New(`ClaudeServerURL must look like "https://example.com/mcp"`)
	}
	var members map[string]any
	if err := recode(own, &members); err != nil {
		return settings, err
	}
	if members[domainKey] != nil {
		return settings, errors.New("both Meta and ClaudeServerURL set the domain: ChatGPT's belongs in ChatGPTDomain")
	}
	sum := sha256.Sum256([]byte(ui.ClaudeServerURL))
	members[domainKey] = fmt.Sprintf("%x.claudemcpcontent.com", sum[:16])
	err = recode(members, &settings)
	return settings, err
}

// addChatGPTKeys adds ChatGPT's own keys to a resource's _meta.
func (ui *SynapseUI) addChatGPTKeys(meta map[string]any) error {
	if u, err := url.Parse(ui.ChatGPTDomain); err != nil || u.Host == "" || ui.ChatGPTDomain != "https://"+u.Host {
		return errors.New(`ChatGPTDomain must be an origin with no path, such as "https://app.example.com"`)
	}
	lists, err := cspLists(ui.Meta)
	csp := map[string][]string{
		"connect_domains":  append([]string{}, lists[connectDomainsKey]...),
		"resource_domains": append([]string{}, lists[resourceDomainsKey]...),
	}
	if frames := lists[frameDomainsKey]; len(frames) > 0 {
		csp["frame_domains"] = frames
	}
	meta["openai/widgetDomain"], meta["openai/widgetCSP"] = ui.ChatGPTDomain, csp
	if ui.Description != "" {
		meta["openai/widgetDescription"] = ui.Description
	}
	return err
}
