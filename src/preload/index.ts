import { contextBridge, ipcRenderer } from 'electron';
import { MENU_CHANNEL, type MenuBridge } from '../shared/menu-bridge.ts';
import { BRIDGE_CHANNEL, type Bridge } from '../shared/wire.ts';

const sendOn = (channel: string) => (text: string) => ipcRenderer.send(channel, text);
// Neither the event nor what `on` returns may reach the page: both lead to raw IPC.
const listenOn = (channel: string) => (onText: (text: string) => void) =>
  void ipcRenderer.on(channel, (_event, text: string) => onText(text));

const bridge: Bridge = { send: sendOn(BRIDGE_CHANNEL), listen: listenOn(BRIDGE_CHANNEL) };
const menu: MenuBridge = { show: sendOn(MENU_CHANNEL), listen: listenOn(MENU_CHANNEL) };

contextBridge.exposeInMainWorld('brokerlab', bridge);
contextBridge.exposeInMainWorld('brokerlabMenu', menu);
